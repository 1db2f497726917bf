package resolve

// maxWork bounds the columns and scopes that are looked at for one statement, whose stars can double
// its columns at each query of a WITH. The largest of PostgreSQL's own tests needs a small part of it.
const maxWork = 2 << 20

// The prices of what takes longer than a look at one column.
const (
	copyPrice    = 8
	comparePrice = 32 // of a name with a known one, for a suggestion
)

// afford books some work, and reports whether the statement is still to be resolved.
func (r *resolver) afford(work int) bool {
	r.work += work
	return r.work <= maxWork
}
