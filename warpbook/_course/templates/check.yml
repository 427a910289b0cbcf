# Checks work/ at every push. It is feedback, and no grade: whoever can push can change it.
name: Check
on: [push, workflow_dispatch]
permissions:
  contents: read
jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - run: python3 -m warpbook score . --assignment assignment.ini --no-sandbox
