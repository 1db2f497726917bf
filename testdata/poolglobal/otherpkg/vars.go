package otherpkg

import (
	"example.com/testdata/poolglobal/otherpkg/store"
	"example.com/testdata/poolglobal/otherpkg/workers"
)

var orders *store.Store // want `package-level variable`

var pool *workers.Pool
