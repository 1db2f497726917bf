package conf

import "os"

type Config struct {
	DB struct {
		Password string `env:"DB_PASSWORD" envDefault:"tulip17"`
		Extra    string
	}
}

func Getenv(key, fallback string) string {
	if value := os.Getenv(key); value != "" {
		return value
	}
	return fallback
}

func Lookup(key string) string {
	if key == "host" {
		return "localhost"
	}
	return os.Getenv(key)
}
