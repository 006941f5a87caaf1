version: "2"
run:
  allow-parallel-runners: true
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
formatters:
  enable: [gofmt]
linters:
  default: standard
  enable: [bodyclose, depguard, errorlint, forbidigo, gocognit, nolintlint, revive, rowserrcheck, unconvert, unparam]
  settings:
    gocognit:
      min-complexity: 30
    nolintlint:
      require-explanation: true
      require-specific: true
    forbidigo:
      analyze-types: true
      forbid:
        - pattern: ^time\.Sleep$
          msg: wait for the thing itself
    depguard:
      rules:
        rules:
          files: ["**/rules/**", "!$test"]
          list-mode: strict
          allow: [cmp, encoding/json, errors, fmt, iter, maps, math, regexp, slices, strconv, strings, unicode, golang.org/x/text, quickening/rules/dice, quickening/rules/duel, quickening/rules/valid]
        dice:
          files: ["**/rules/dice/**", "!$test"]
          deny:
            - { pkg: quickening, desc: dice imports nothing of ours }
        storage:
          files: ["**/storage/**", "!$test"]
          deny:
            - { pkg: quickening, desc: storage imports nothing of ours }
        core:
          files: ["**/bot/*.go", "!$test"]
          list-mode: lax
          allow: [quickening/storage, quickening/rules/dice]
          deny:
            - { pkg: quickening, desc: the core knows no feature and no book }
        transports:
          files: ["**/bot/discord/**", "**/bot/terminal/**", "!$test"]
          list-mode: lax
          allow: [quickening/bot$, quickening/rules/dice]
          deny:
            - { pkg: quickening, desc: a transport knows only the core }
        discordgo:
          files: ["!**/bot/discord/**", "!$test"]
          deny:
            - { pkg: github.com/bwmarrin/discordgo, desc: only bot/discord speaks discordgo }
        sql:
          files: ["!**/storage/**", "!$test"]
          deny:
            - { pkg: database/sql, desc: only storage speaks SQL }
