package driver

import "runtime"

// collectLess spares the garbage collector the many cycles in which a small
// heap doubles. The ballast is never touched, so it takes no memory itself.
func collectLess() (restore func()) {
	ballast := make([]byte, 96<<20)
	return func() { runtime.KeepAlive(ballast) }
}
