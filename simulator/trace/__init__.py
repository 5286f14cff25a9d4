"""The trace: the one product of a run. Every view and every analysis reads only this."""
