package driver

import "math"

// TakeAllForEdited gives every package of a run that is not the first a universe of its own, as one gets after an edit.
func TakeAllForEdited() (restore func()) {
	dirs := maxEditedDirs
	maxEditedDirs = math.MaxInt
	return func() { maxEditedDirs = dirs }
}
