//go:build linux

package postgres

import (
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"os/user"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"
)

// startServer runs a PostgreSQL of its own on loopback until the test ends, and returns its DSN.
func startServer(t *testing.T) string {
	t.Helper()
	installed, _ := filepath.Glob("/usr/lib/postgresql/*/bin/initdb")
	if len(installed) == 0 {
		t.Fatal("PostgreSQL is not installed: apt-get install postgresql")
	}
	dir, err := os.MkdirTemp("", "pgxlint-postgres") //nolint:usetesting // only the test's own user may enter t.TempDir
	must(t, err)
	t.Cleanup(func() { must(t, os.RemoveAll(dir)) })

	// The server dies with the test's process, even one that is killed.
	attr := &syscall.SysProcAttr{Pdeathsig: syscall.SIGQUIT}
	if os.Geteuid() == 0 { // PostgreSQL refuses to run as root
		attr.Credential = nobody(t)
		must(t, os.Chown(dir, int(attr.Credential.Uid), int(attr.Credential.Gid)))
	}
	command := func(name string, args ...string) *exec.Cmd {
		cmd := exec.Command(filepath.Join(filepath.Dir(installed[0]), name), args...)
		cmd.Dir, cmd.SysProcAttr = dir, attr
		return cmd
	}
	run(t, command("initdb", "--pgdata=.", "--username=postgres", "--auth=trust", "--no-sync", "--no-locale"))

	port := freePort(t)
	var serverLog strings.Builder
	server := command("postgres", "-D", ".", "-h", "127.0.0.1", "-p", port, "-k", "", "-F")
	server.Stderr = &serverLog
	must(t, server.Start())
	t.Cleanup(func() {
		if err := errors.Join(server.Process.Signal(syscall.SIGINT), server.Wait()); err != nil {
			t.Errorf("PostgreSQL: %v\n%s", err, &serverLog)
		}
	})

	dsn := fmt.Sprintf("host=127.0.0.1 port=%s user=postgres dbname=postgres sslmode=disable", port)
	for deadline := time.Now().Add(time.Minute); command("pg_isready", "-d", dsn).Run() != nil; time.Sleep(50 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("PostgreSQL did not start")
		}
	}
	return dsn
}

func nobody(t *testing.T) *syscall.Credential {
	t.Helper()
	account, err := user.Lookup("nobody")
	must(t, err)
	var credential syscall.Credential
	_, err = fmt.Sscan(account.Uid+" "+account.Gid, &credential.Uid, &credential.Gid)
	must(t, err)
	return &credential
}

func freePort(t *testing.T) string {
	t.Helper()
	listener, err := net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
	must(t, err)
	must(t, listener.Close())
	return strconv.Itoa(listener.Addr().(*net.TCPAddr).Port)
}

// run returns what a command prints, and ends the test if it fails.
func run(t *testing.T, cmd *exec.Cmd) []byte {
	t.Helper()
	output, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", cmd, err, output)
	}
	return output
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
