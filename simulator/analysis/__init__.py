"""What can be learnt from a trace: expectations, diagnosis, coverage and comparison."""
