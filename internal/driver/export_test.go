package driver

import "math"

// LiftExportLimits makes every package use export data, as one does after an edit.
func LiftExportLimits() (restore func()) {
	reads, bytes := maxExportReads, maxExportBytes
	maxExportReads, maxExportBytes = math.MaxInt32, math.MaxInt64
	return func() { maxExportReads, maxExportBytes = reads, bytes }
}
