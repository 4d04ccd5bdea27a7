# For https://pre-commit.com. A flaw can lie far from the changed files, so the hook scans the whole index.
- id: assayer
  name: Assayer
  description: Refuses a commit that brings in a security flaw. It runs the assayer command on your PATH.
  language: system
  entry: assayer scan --staged
  pass_filenames: false
  always_run: true
