"""Finds a policy's mistakes in a trace."""

from simulator.analysis.diagnosis.diagnoser import Diagnoser, diagnose
from simulator.analysis.diagnosis.finding import Finding

__all__ = ["Diagnoser", "Finding", "diagnose"]
