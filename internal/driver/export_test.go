package driver

import "math"

// ReadExportsWithoutLimit makes every package prefer export data, as one does after an edit.
func ReadExportsWithoutLimit() (restore func()) {
	limit := maxExportReads
	maxExportReads = math.MaxInt32
	return func() { maxExportReads = limit }
}
