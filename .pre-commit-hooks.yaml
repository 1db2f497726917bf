- id: pgxlint
  name: pgxlint
  description: Checks how a Go service uses pgx and pgxpool.
  entry: pgxlint
  language: golang
  # A change in one package can cause a finding in another, so every module is checked.
  pass_filenames: false
  files: (\.go|(^|/)go\.(mod|work)|(^|/)\.pgxlint\.ya?ml)$
