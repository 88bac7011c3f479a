"""What every layer shares: settings, luck, statistics, pacing and the process pool."""
