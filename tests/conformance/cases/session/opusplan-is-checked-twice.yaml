description: A switch to or from opusplan fires PreModelSwitch once for each of its two models.
project: none
session:
  mode: print
steps:
- user: /model opusplan
- user: /model claude-opus-5
