description: NotebookEdit on a notebook that was not read skips the tool hooks. After a Read, acceptEdits passes
  it.
project: none
session:
  mode: print
  permission_mode: acceptEdits
files:
  n.ipynb: '{"cells": [{"cell_type": "code", "id": "c1", "metadata": {}, "source": ["x=1"], "outputs": [], "execution_count":
    null}], "metadata": {"language_info": {"name": "python"}}, "nbformat": 4, "nbformat_minor": 5}'
steps:
- user: go
- tools:
  - NotebookEdit:
      notebook_path: ${PROJECT}/n.ipynb
      cell_id: c1
      new_source: x=2
- tools:
  - Read:
      file_path: ${PROJECT}/n.ipynb
- tools:
  - NotebookEdit:
      notebook_path: ${PROJECT}/n.ipynb
      cell_id: c1
      new_source: x=2
- claude: ok
