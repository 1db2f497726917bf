package driver

import "sync"

// ballast spares the garbage collector the many cycles in which a small heap doubles.
// It is never touched, so it takes no memory itself. A second one would: it
// would be given the pages of the first, and they would have to be cleared.
var ballast = sync.OnceValue(func() []byte { return make([]byte, 96<<20) })
