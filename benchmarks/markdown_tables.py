"""Print results as the docs show them."""


def print_table(title, header, rows):
    print(f"\n{title}\n")
    for cells in header, ["---"] * len(header), *rows:
        print(f"| {' | '.join(map(str, cells))} |", flush=True)
