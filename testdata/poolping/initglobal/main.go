package main

import (
	"context"
	"log"

	"example.com/testdata/poolping/initglobal/db"
)

func main() {
	defer db.Pool.Close()
	log.Print(db.Pool.Ping(context.Background()))
}
