"""Finds a policy's mistakes. Each is declared in `mistakes/`, beside the detectors that look for it."""

from simulator.analysis.diagnosis import mistakes as mistakes
from simulator.analysis.diagnosis.diagnoser import Diagnoser, diagnose
from simulator.analysis.diagnosis.finding import Finding
from simulator.analysis.diagnosis.mistake import MISTAKES

__all__ = ["MISTAKES", "Diagnoser", "Finding", "diagnose"]
