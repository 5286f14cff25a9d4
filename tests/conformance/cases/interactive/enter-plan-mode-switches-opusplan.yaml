description: EnterPlanMode needs no permission. Under opusplan it fires PostModelSwitch with source auto and no
  PreModelSwitch; payloads name the new model from the next request.
project: none
session:
  permission_mode: default
  model: opusplan
steps:
- user: go
- tools:
  - EnterPlanMode: {}
- claude: ok
