package report

import (
	"fmt"
	"io"
	"sync"
	"time"
)

// Progress keeps one line of a terminal up to date while a run is long.
type Progress struct {
	out io.Writer

	mu      sync.Mutex
	timer   *time.Timer // nil once stopped
	status  string
	visible bool
}

const (
	redrawEvery = 100 * time.Millisecond
	eraseLine   = "\r\x1b[K"
)

// StartProgress shows nothing until the delay has passed.
func StartProgress(out io.Writer, delay time.Duration) *Progress {
	p := &Progress{out: out, status: "loading packages"}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.timer = time.AfterFunc(delay, p.draw)
	return p
}

// Update may be called from any goroutine.
func (p *Progress) Update(done, total int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.status = fmt.Sprintf("%d of %d packages", done, total)
}

func (p *Progress) draw() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.timer != nil {
		fmt.Fprint(p.out, eraseLine+"pgxlint: "+p.status)
		p.visible = true
		p.timer.Reset(redrawEvery)
	}
}

// Stop erases the line.
func (p *Progress) Stop() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.visible {
		fmt.Fprint(p.out, eraseLine)
	}
	p.timer, p.visible = nil, false
}
