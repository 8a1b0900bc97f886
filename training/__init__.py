"""Train the transition network on synthesized edits. docs/structure.md gives the commands."""
