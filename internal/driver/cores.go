package driver

import "sync"

// cores lets only so much work run at once, which bounds the syntax trees in memory.
type cores struct {
	mu      sync.Mutex
	free    int
	waiting [2][]chan struct{} // by urgency
}

// An urgency says which work goes first: that which lets go of a package, or else all would be begun before any is finished.
type urgency uint8

const (
	finishing urgency = iota
	starting
)

func (c *cores) take(u urgency) {
	c.mu.Lock()
	if c.free > 0 {
		c.free--
		c.mu.Unlock()
		return
	}
	turn := make(chan struct{})
	c.waiting[u] = append(c.waiting[u], turn)
	c.mu.Unlock()
	<-turn
}

func (c *cores) give() {
	c.mu.Lock()
	defer c.mu.Unlock()
	for u, queue := range c.waiting {
		if len(queue) > 0 {
			close(queue[0])
			c.waiting[u] = queue[1:]
			return
		}
	}
	c.free++
}

// onCore runs work when a core is free. The work must not wait for another unit's outcome or source.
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
	defer r.cores.take(finishing)
	wait()
}
