version: "2"
linters:
  default: standard
  enable:
    - copyloopvar
    - errorlint
    - gocritic
    - lll
    - misspell
    - nolintlint
    - revive
    - unconvert
    - unparam
  settings:
    lll:
      line-length: 120
    misspell:
      # Tests misspell on purpose.
      mode: restricted
    nolintlint:
      require-explanation: true
      require-specific: true
  exclusions:
    generated: lax
    presets:
      - std-error-handling
    rules:
      # Kubernetes' generators find these functions by their underscored names.
      - path: ^apis/
        linters: [revive, staticcheck]
        text: underscores
formatters:
  enable:
    - gofmt
