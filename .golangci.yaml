version: "2"
linters:
  default: standard
  enable:
    - copyloopvar
    - errorlint
    - gocritic
    - misspell
    - nolintlint
    - revive
    - unconvert
    - unparam
  settings:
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
