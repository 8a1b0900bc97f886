"""Walk folders, schedule the analyses and write their results."""
