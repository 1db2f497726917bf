package pgxapi

import (
	"go/types"
	"strings"
)

// What the libraries around pgx do.
const (
	Halt         Verb = lastPgxVerb + iota // ends the process or the test
	Block                                  // waits for something other than the database
	Serve                                  // serves requests until its server is stopped
	Drain                                  // stops a server and waits for its requests
	Kill                                   // stops a server at once
	Spawn                                  // runs its callback in a new goroutine
	Once                                   // runs its callback once in the process
	OnStop                                 // registers its callback for shutdown
	OnSignal                               // runs its callback as soon as shutdown starts
	Done                                   // tells a group that one of its goroutines has finished
	Wait                                   // waits for goroutines
	Lock                                   // keeps other goroutines out
	Migrate                                // changes the schema
	Provide                                // hands constructors to a DI container
	AtomicStore                            // puts a value in its receiver
	AtomicLoad                             // takes it out
	Background                             // returns a context that is never done
	WithCancel                             // derives a context and its cancel func
	WithDeadline                           // the same, with a deadline
	WithValue                              // derives a context that carries a value
	Detach                                 // derives a context that outlives its parent
	ContextValue                           // reads a value from a context

	// FirstFreeVerb is where an analysis may start its own verbs.
	FirstFreeVerb
)

// libraries lists names by package; a method is "Type.Method".
var libraries = []struct {
	verb        Verb
	path, names string
}{
	{Halt, "os", "Exit"},
	{Halt, "syscall", "Exit"},
	{Halt, "runtime", "Goexit"},
	{Block, "time", "Sleep"},
	{Block, "net/http", "Get Head Post PostForm Client.Do Client.Get Client.Head Client.Post Client.PostForm Transport.RoundTrip"},
	{Block, "net/smtp", "SendMail Dial Client.Mail Client.Rcpt Client.Data"},
	{Block, "os/exec", "Cmd.Run Cmd.Output Cmd.CombinedOutput Cmd.Wait"},
	{Block, "github.com/go-resty/resty", "Request.Get Request.Post Request.Put Request.Patch Request.Delete Request.Execute Request.Send"},
	{Block, "github.com/hashicorp/go-retryablehttp", "Client.Do Client.Get Client.Post"},
	{Block, "gopkg.in/gomail.v2", "Dialer.DialAndSend"},
	{Serve, "net/http", "ListenAndServe ListenAndServeTLS Serve ServeTLS Server.ListenAndServe Server.ListenAndServeTLS Server.Serve Server.ServeTLS"},
	{Drain, "net/http", "Server.Shutdown"},
	{Kill, "net/http", "Server.Close"},
	{Serve, "google.golang.org/grpc", "Server.Serve"},
	{Drain, "google.golang.org/grpc", "Server.GracefulStop"},
	{Kill, "google.golang.org/grpc", "Server.Stop"},
	{Serve, "github.com/gin-gonic/gin", "Engine.Run Engine.RunTLS"},
	{Serve, "github.com/labstack/echo", "Echo.Start Echo.StartTLS Echo.StartServer"},
	{Drain, "github.com/labstack/echo", "Echo.Shutdown"},
	{Serve, "github.com/gofiber/fiber", "App.Listen"},
	{Drain, "github.com/gofiber/fiber", "App.Shutdown App.ShutdownWithTimeout App.ShutdownWithContext"},
	{Spawn, "sync", "WaitGroup.Go"},
	{Spawn, "golang.org/x/sync/errgroup", "Group.Go Group.TryGo"},
	{Wait, "sync", "WaitGroup.Wait"},
	{Wait, "golang.org/x/sync/errgroup", "Group.Wait"},
	{Done, "sync", "WaitGroup.Done"},
	{OnSignal, "context", "AfterFunc"},
	{OnSignal, "net/http", "Server.RegisterOnShutdown"},
	{AtomicStore, "sync/atomic", "Pointer.Store Pointer.Swap Pointer.CompareAndSwap Value.Store Value.Swap Value.CompareAndSwap"},
	{AtomicLoad, "sync/atomic", "Pointer.Load Value.Load"},
	{Once, "sync", "Once.Do"},
	{Lock, "sync", "Mutex.Lock Mutex.TryLock RWMutex.Lock Locker.Lock"},
	{Lock, "golang.org/x/sync/errgroup", "Group.SetLimit"},
	{Lock, "golang.org/x/sync/semaphore", "Weighted.Acquire"},
	{OnStop, "go.uber.org/fx", "StopHook OnStop"},
	{Provide, "go.uber.org/fx", "Provide"},
	{Provide, "go.uber.org/dig", "Container.Provide Scope.Provide"},
	{Migrate, "github.com/golang-migrate/migrate", "Migrate.Up Migrate.Down Migrate.Steps Migrate.Migrate Migrate.Drop"},
	{Migrate, "github.com/jackc/tern/migrate", "Migrator.Migrate Migrator.MigrateTo"},
	{Migrate, "github.com/pressly/goose", "Up UpContext UpTo UpToContext UpByOne UpByOneContext Down DownContext DownTo DownToContext " +
		"Redo RedoContext Reset ResetContext Provider.Up Provider.UpTo Provider.UpByOne Provider.Down Provider.DownTo"},
	{Ping, "database/sql", "DB.Ping DB.PingContext"},
	{Background, "context", "Background TODO"},
	{WithCancel, "context", "WithCancel WithCancelCause"},
	{WithCancel, "os/signal", "NotifyContext"},
	{WithDeadline, "context", "WithTimeout WithTimeoutCause WithDeadline WithDeadlineCause"},
	{WithValue, "context", "WithValue"},
	{Detach, "context", "WithoutCancel"},
	{ContextValue, "context", "Context.Value"},
	{Collect, "github.com/georgysavva/scany/pgxscan", "ScanAll ScanOne API.ScanAll API.ScanOne"},
}

type libraryName struct{ path, recv string }

// libraryVerbs is keyed by the bare name first, which rules out most callees at once.
var libraryVerbs = func() map[string]map[libraryName]Verb {
	verbs := map[string]map[libraryName]Verb{}
	for _, row := range libraries {
		for name := range strings.FieldsSeq(row.names) {
			recv, name, isMethod := strings.Cut(name, ".")
			if !isMethod {
				recv, name = "", recv
			}
			if verbs[name] == nil {
				verbs[name] = map[libraryName]Verb{}
			}
			verbs[name][libraryName{row.path, recv}] = row.verb
		}
	}
	return verbs
}()

// Library returns what a function of a known library does, or 0.
func Library(fn *types.Func) Verb {
	if fn == nil || fn.Pkg() == nil {
		return 0
	}
	if byPackage := libraryVerbs[fn.Name()]; byPackage != nil {
		if verb := byPackage[libraryName{withoutMajor(fn.Pkg().Path()), receiverName(fn)}]; verb != 0 {
			return verb
		}
	}
	if fn.Name() == "Do" && fn.Signature().Params().Len() == 1 && IsType(fn.Signature().Params().At(0).Type(), "net/http", "Request") &&
		fn.Signature().Recv() != nil && types.IsInterface(fn.Signature().Recv().Type()) {
		return Block // the usual stand-in for http.Client
	}
	if halts(fn) {
		return Halt
	}
	return 0
}

func receiverName(fn *types.Func) string {
	if recv := fn.Signature().Recv(); recv != nil {
		if name := TypeName(recv.Type()); name != nil {
			return name.Name()
		}
	}
	return ""
}

// withoutMajor drops the "/vN" of a module path.
func withoutMajor(path string) string {
	before, after, found := strings.Cut(path, "/v")
	if rest := strings.TrimLeft(after, "0123456789"); found && rest != after && (rest == "" || rest[0] == '/') {
		return before + rest
	}
	return path
}

// halts goes by name, since every logger and test framework has its own Fatal.
// It also takes zerolog's Fatal(), which halts only at the end of its chain.
func halts(fn *types.Func) bool {
	name := fn.Name()
	switch name {
	case "FailNow", "SkipNow", "Skip", "Skipf":
		return fn.Pkg().Path() == "testing" || name == "FailNow"
	}
	for _, stem := range []string{"Fatal", "Panic"} {
		if suffix, ok := strings.CutPrefix(name, stem); ok {
			switch suffix {
			case "", "f", "ln", "w", "Context", "Ctx", "Depth":
				return fn.Signature().Results().Len() == 0 || strings.Contains(fn.Pkg().Path(), "zerolog")
			}
		}
	}
	return false
}

// Logs reports whether fn prints or logs its arguments, and does nothing else with them.
func Logs(fn *types.Func) bool {
	if fn == nil || fn.Pkg() == nil {
		return false
	}
	switch fn.Pkg().Name() {
	case "log", "slog", "zap", "zerolog", "logrus", "logr", "klog", "glog", "logger", "logging":
		return true
	case "fmt":
		return strings.HasPrefix(fn.Name(), "Print") || strings.HasPrefix(fn.Name(), "Fprint")
	}
	recv := receiverName(fn)
	return strings.HasSuffix(recv, "Logger") || recv == "logger"
}

// Computes reports whether fn is one of the standard library's that only work out a value, or sort one.
func Computes(fn *types.Func) bool {
	if fn == nil || fn.Pkg() == nil {
		return fn != nil // error.Error
	}
	switch fn.Pkg().Path() {
	case "errors", "fmt", "strings", "strconv", "bytes", "slices", "maps", "sort", "math", "encoding/json":
		return true
	}
	verb := Library(fn)
	return verb == Background || verb == Detach
}

// Label returns a function's name as a message shows it, as in "http.Client.Do".
func Label(fn *types.Func) string {
	if recv := receiverName(fn); recv != "" {
		return fn.Pkg().Name() + "." + recv + "." + fn.Name()
	}
	return fn.Pkg().Name() + "." + fn.Name()
}
