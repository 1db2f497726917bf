package subtle

import (
	"github.com/jackc/pgx/v5"
)

func CallersBatch(br pgx.BatchResults) (n int) {
	rows, _ := br.Query()
	for rows.Next() {
		n++
	}
	return n
}
