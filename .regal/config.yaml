rules:
  idiomatic:
    directory-package-mismatch:
      # A rule is one file in its family's folder, not a folder of its own.
      level: ignore
    no-defined-entrypoint:
      # Each package's `findings` is one; the loader finds them.
      level: ignore
