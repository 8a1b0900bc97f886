"""Any file to upright sRGB pixels and exact times."""
