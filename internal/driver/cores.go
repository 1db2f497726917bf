package driver

import (
	"cmp"
	"slices"
	"sync"
)

// cores lets only so much work run at once, which bounds the syntax trees in memory.
type cores struct {
	mu      sync.Mutex
	free    int
	waiting []turn // the most urgent last
}

type turn struct {
	urgency

	granted chan struct{}
}

// An urgency says which work goes first.
type urgency struct {
	stage  stage
	weight int // within the stage
}

type stage uint8

const (
	ofTests   stage = iota // the largest first, so that the cores end together
	ofBuild                // the one with the longest chain of importers first: the module view waits for them all
	ofImports              // some package waits for it
	finishing              // it lets go of a package, or else all would be begun before any is finished
)

func (a urgency) compare(b urgency) int {
	return cmp.Or(cmp.Compare(a.stage, b.stage), cmp.Compare(a.weight, b.weight))
}

// urgencyOf returns that of analysing a unit.
func (r *run) urgencyOf(u *unit) urgency {
	if u.isInBuild() {
		return urgency{ofBuild, u.height}
	}
	size := 0
	for _, path := range u.Paths() {
		src, _ := r.graph.Read(u.Package, path) // the analysis meets the error
		size += len(src)
	}
	return urgency{ofTests, size}
}

func (c *cores) take(u urgency) {
	c.mu.Lock()
	if c.free > 0 {
		c.free--
		c.mu.Unlock()
		return
	}
	granted := make(chan struct{})
	i, _ := slices.BinarySearchFunc(c.waiting, u, turn.compare)
	c.waiting = slices.Insert(c.waiting, i, turn{u, granted})
	c.mu.Unlock()
	<-granted
}

func (c *cores) give() {
	c.mu.Lock()
	defer c.mu.Unlock()
	if last := len(c.waiting) - 1; last >= 0 {
		close(c.waiting[last].granted)
		c.waiting = c.waiting[:last]
	} else {
		c.free++
	}
}

// onCore runs work when a core is free. The work must not wait for another unit's outcome or types.
func (r *run) onCore(u urgency, work func() error) error {
	r.cores.take(u)
	defer r.cores.give()
	if err := r.ctx.Err(); err != nil {
		return err
	}
	return guard(work)
}

// offCore lets work on a core wait for other units.
func (r *run) offCore(wait func()) {
	r.cores.give()
	defer r.cores.take(urgency{stage: finishing})
	wait()
}
