"""Speed against the usual tools, as ratios from one run. Run `python -m benchmarks`."""
