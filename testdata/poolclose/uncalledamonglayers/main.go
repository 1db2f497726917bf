package main

import (
	"context"
	"example.com/testdata/poolclose/uncalledamonglayers/app"
	"log"
)

func main() {
	ctx := context.Background()
	app, err := app.New(ctx) // want `the pool from app\.New is never closed \(nothing calls Close\), so nothing waits`
	if err != nil {
		log.Fatal(err)
	}
	log.Print(app.Run(ctx))
}
