package analyzers

import "github.com/pgxlint/pgxlint/analyzers/internal/rule"

// HomeURL is the project's page.
const HomeURL = rule.HomeURL
