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
          list-mode: lax
          allow: [github.com/mexbase/mexbase/games/conway]
          deny:
            - pkg: github.com/mexbase/mexbase/games/
              desc: tablebase knows the contract and no game
        file:
          files: ["${base-path}/tablebase/internal/{codec,fault,forms,journal,memory,monoid,parallel,recorded,referee,store,symmetry,value,varint}/**", "!$test"]
          deny:
            - {pkg: github.com/mexbase/mexbase/tablebase/internal/index, desc: &file the file and the values stand beneath the indexes}
        reading:
          files: ["${base-path}/tablebase/*.go", "${base-path}/tablebase/internal/{choose,codec,fault,forms,index,journal,lend,memory,monoid,parallel,probe,recorded,referee,store,symmetry,value,varint}/**", "!$test"]
          deny:
            - {pkg: github.com/mexbase/mexbase/tablebase/internal/work, desc: &reading reading links nothing that builds}
            - {pkg: github.com/mexbase/mexbase/tablebase/internal/forecast, desc: *reading}
            - {pkg: github.com/mexbase/mexbase/tablebase/internal/shard, desc: *reading}
            - {pkg: github.com/mexbase/mexbase/tablebase/internal/cluster, desc: *reading}
            - {pkg: github.com/mexbase/mexbase/tablebase/internal/prove, desc: *reading}
            - {pkg: github.com/mexbase/mexbase/tablebase/internal/engine, desc: *reading}
        choosing:
          files: ["${base-path}/tablebase/internal/**", "!$test"]
          deny:
            - {pkg: github.com/mexbase/mexbase/tablebase/internal/choose, desc: &choosing only package tablebase chooses tables}
        probing:
          files: ["${base-path}/tablebase/solve/**", "${base-path}/tablebase/internal/{cluster,codec,engine,forecast,forms,index,lend,monoid,prove,recorded,referee,shard,store,symmetry,value,work}/**", "!$test"]
          deny:
            - {pkg: github.com/mexbase/mexbase/tablebase/internal/probe, desc: &probing building and proving go through the index}
        engines:
          files: ["${base-path}/tablebase/internal/{forecast,prove,shard,work}/**", "!$test"]
          deny:
            - {pkg: github.com/mexbase/mexbase/tablebase/internal/engine, desc: &engines work and forecasts stand beneath the engines; a proof owes them nothing}
        proof:
          files: ["${base-path}/tablebase/internal/{cluster,engine,forecast,shard,work}/**", "!$test"]
          deny:
            - {pkg: github.com/mexbase/mexbase/tablebase/internal/prove, desc: &proof only package solve asks for a proof}
        bbolt:
          files: ["!${base-path}/tablebase/internal/store/**", "!${base-path}/scripts/bench/**", "!$test"]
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
