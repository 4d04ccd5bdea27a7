# For https://pre-commit.com. A flaw can lie far from the changed files, so both hooks scan the whole index.
- id: assayer
  name: Assayer
  description: Refuses a commit that brings in a security flaw. pre-commit builds Assayer from this repo.
  language: node
  entry: assayer scan --staged
  pass_filenames: false
  always_run: true
- id: assayer-installed
  name: Assayer
  description: The same, with the assayer command that is on your PATH.
  language: system
  entry: assayer scan --staged
  pass_filenames: false
  always_run: true
