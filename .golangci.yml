version: "2"

run:
  build-tags: [browser]
  allow-parallel-runners: true

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - durationcheck
    - errorlint
    - godox
    - intrange
    - misspell
    - nolintlint
    - unconvert
    - usestdlibvars
    - wastedassign
  settings:
    depguard:
      rules:
        games:
          files: ["${base-path}/games/**", "!$test"]
          deny:
            - pkg: github.com/mexbase/mexbase/tablebase
              desc: imports point one way, from cmd to tablebase to games
        tablebase:
          files: ["${base-path}/tablebase/**", "!$test"]
          deny:
            - pkg: github.com/mexbase/mexbase/games/
              desc: tablebase knows the contract and no game
        bbolt:
          files: ["!${base-path}/tablebase/internal/**", "!${base-path}/scripts/bench/**", "!$test"]
          deny:
            - pkg: go.etcd.io/bbolt
              desc: only the file format and the textbook baseline know bbolt
    errorlint:
      errorf: false
    nolintlint:
      require-explanation: true
      require-specific: true
  exclusions:
    presets: [std-error-handling]

formatters:
  enable: [gofmt]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
