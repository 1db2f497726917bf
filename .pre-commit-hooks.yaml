- id: pgxlint
  name: pgxlint
  description: Checks how a Go service uses PostgreSQL.
  entry: pgxlint
  language: golang
  # A change in one package can cause a finding in another, so every module is checked.
  pass_filenames: false
  files: |
    (?x)(
      \.go
      | (^|/)(go\.(mod|sum|work) | sqlc\.(ya?ml|json) | \.pgxlint\.ya?ml)
      | (?i:\.(sql|psql|pgsql|ddl)(\.tmpl|\.tpl)?)
      | baseline[^/]*
    )$
