package resolve

import "github.com/jackc/pgx/v5"

type Store interface {
	Load() int
	Save(int)
}

type disk struct{}

func (disk) Load() int { return 0 }
func (disk) Save(int)  {}

type Loader interface{ Load() int }

type cache struct{}

func (cache) Load() int { return 1 }

func helper() {}

func static(conn *pgx.Conn) {
	helper()          // want `^resolve.helper with 0 arguments$`
	conn.Exec(0, "q") // want `^pgx.Conn.Exec with 4 arguments, row statement$`
}

func interfaces(store Store, loader Loader) {
	store.Save(1) // want `^resolve.Store.Save with 2 arguments, one of \[resolve.disk.Save\], solely resolve.disk.Save$`
	loader.Load() // want `^resolve.Loader.Load with 1 arguments, one of \[resolve.cache.Load resolve.disk.Load\], solely resolve.cache.Load$`
	loader = cache{}
	loader.Load() // want `^resolve.cache.Load with 1 arguments$`
}

func values(given func(), either bool) {
	save := disk{}.Save
	save(1) // want `^resolve.disk.Save with 2 arguments$`
	literal := func() {}
	func() {
		literal() // want `^values\$1 with 0 arguments$`
	}() // want `^values\$2 with 0 arguments$`
	if either {
		given = helper
	}
	given() // want `^unknown code with 0 arguments$`
}

type scanner interface{ Scan(...any) error }

type anyScanner interface{ Scan(...any) error }

func fill(row pgx.Row, other scanner) (scanner, anyScanner, anyScanner) { return row, row, other }

func driverValues(pure scanner, mixed anyScanner) {
	pure.Scan()  // want `^resolve.scanner.Scan with 2 arguments, row scan$`
	mixed.Scan() // want `^resolve.anyScanner.Scan with 2 arguments, row scan or other code$`
}
