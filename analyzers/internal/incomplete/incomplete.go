// Package incomplete records what an analysis could not do, so that it is never taken for clean.
package incomplete

import (
	"fmt"
	"go/token"

	"golang.org/x/tools/go/ssa"
)

// A Gap is a place that was not analysed.
type Gap struct {
	Pos    token.Pos
	Reason string
}

// A Log collects gaps. A result that embeds it has them reported by each rule that requires the analysis.
type Log struct{ gaps []Gap }

// Add records a gap.
func (l *Log) Add(pos token.Pos, format string, args ...any) {
	l.gaps = append(l.gaps, Gap{pos, fmt.Sprintf(format, args...)})
}

// TooManyPaths records that a walk of fn gave up. The words are the same for every question, so that it is named once.
func (l *Log) TooManyPaths(fn *ssa.Function) {
	l.Add(fn.Pos(), "this function has more distinct paths than pgxlint follows")
}

// Guard runs work and records a panic as a gap at pos: a host such as gopls must outlive it.
func (l *Log) Guard(pos token.Pos, work func()) {
	defer func() {
		if cause := recover(); cause != nil {
			l.Add(pos, "%v", cause)
		}
	}()
	work()
}

// Gaps returns the gaps so far.
func (l *Log) Gaps() []Gap { return l.gaps }

// Include adds the gaps of another analysis.
func (l *Log) Include(gaps []Gap) { l.gaps = append(l.gaps, gaps...) }

// OfSettings starts the reason of a gap that every package has, because of a mistake in the settings.
const OfSettings = "a mistake in the settings: "
