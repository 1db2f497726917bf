package modules

import "sync"

// A counter adds up the progress of several driver runs.
type counter struct {
	report func(done, total int) // may be nil

	mu          sync.Mutex
	done, total int
}

// next returns the callback for one more run.
func (c *counter) next() func(done, total int) {
	if c.report == nil {
		return nil
	}
	var ownDone, ownTotal int
	return func(done, total int) {
		c.mu.Lock()
		defer c.mu.Unlock()
		c.done, c.total = c.done+done-ownDone, c.total+total-ownTotal
		ownDone, ownTotal = done, total
		c.report(c.done, c.total)
	}
}
