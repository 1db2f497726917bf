package driver

import (
	"runtime/metrics"
	"sync"
)

// ballast spares the garbage collector the many cycles in which a small heap doubles.
// It is never touched, so it takes no memory itself. A second one would: it
// would be given the pages of the first, and they would have to be cleared.
var ballast = sync.OnceValue(func() []byte { return make([]byte, 96<<20) })

// maxWaitingHeap is the size of heap, ballast included, past which a package is analysed twice rather than kept.
var maxWaitingHeap uint64 = 400 << 20

func liveHeap() uint64 {
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	return live[0].Value.Uint64()
}
