package model

import (
	"go/types"
	"slices"
	"strings"

	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
)

// libraries lists names by package, whatever its major version; a method is "Type.Method".
var libraries = []struct {
	path, names string
	op          Op
}{
	{"os", "Exit", Op{Verb: Halt, Value: First}},
	{"syscall", "Exit", Op{Verb: Halt, Value: First}},
	{"runtime", "Goexit", Op{Verb: Halt}},
	{"testing", "common.Skip common.Skipf common.SkipNow TB.Skip TB.Skipf TB.SkipNow", Op{Verb: Halt}},
	{"time", "Sleep", Op{Verb: Block}},
	{"net/http", "Get Head Post PostForm Client.Do Client.Get Client.Head Client.Post Client.PostForm Transport.RoundTrip", Op{Verb: Block}},
	{"net/smtp", "SendMail Dial Client.Mail Client.Rcpt Client.Data", Op{Verb: Block}},
	{"os/exec", "Cmd.Run Cmd.Output Cmd.CombinedOutput Cmd.Wait", Op{Verb: Block}},
	{"github.com/go-resty/resty", "Request.Get Request.Post Request.Put Request.Patch Request.Delete Request.Execute Request.Send", Op{Verb: Block}},
	{"github.com/hashicorp/go-retryablehttp", "Client.Do Client.Get Client.Post", Op{Verb: Block}},
	{"gopkg.in/gomail.v2", "Dialer.DialAndSend", Op{Verb: Block}},
	{"net/http", "ListenAndServe ListenAndServeTLS Serve ServeTLS", Op{Verb: Serve, Object: Last, Server: HasDefaultRoutes}}, // the handler stands for the server
	{"net/http", "Server.ListenAndServe Server.ListenAndServeTLS Server.Serve Server.ServeTLS", Op{Verb: Serve, Object: First, Server: ReturnsEarly | ReturnsClosed | HasDefaultRoutes}},
	{"net/http", "Handle HandleFunc", Op{Route: Second}},
	{"net/http", "Server.Shutdown", Op{Verb: Drain, Object: First}},
	{"net/http", "Server.Close", Op{Verb: Kill, Object: First}},
	{"google.golang.org/grpc", "Server.Serve", Op{Verb: Serve, Object: First}},
	{"google.golang.org/grpc", "Server.GracefulStop", Op{Verb: Drain, Object: First}},
	{"google.golang.org/grpc", "Server.Stop", Op{Verb: Kill, Object: First}},
	{"github.com/gin-gonic/gin", "Engine.Run Engine.RunTLS", Op{Verb: Serve, Object: First}},
	{"github.com/labstack/echo", "Echo.Start Echo.StartTLS Echo.StartAutoTLS Echo.StartServer Echo.StartH2CServer", Op{Verb: Serve, Object: First, Server: ReturnsEarly | ReturnsClosed}},
	{"github.com/labstack/echo", "Echo.Close", Op{Verb: Kill, Object: First}},
	{"github.com/labstack/echo", "Echo.Shutdown", Op{Verb: Drain, Object: First}},
	{"github.com/gofiber/fiber", "App.Listen App.ListenTLS App.ListenMutualTLS App.Listener", Op{Verb: Serve, Object: First, Server: ReturnsEarly}},
	{"github.com/gofiber/fiber", "App.Shutdown App.ShutdownWithContext", Op{Verb: Drain, Object: First}},
	{"github.com/gofiber/fiber", "App.ShutdownWithTimeout", Op{Verb: Drain, Object: First, Value: Second}}, // the time that it waits
	{"runtime/pprof", "Do", Op{Verb: Run, Callback: Last}},
	{"runtime/trace", "WithRegion", Op{Verb: Run, Callback: Last}},
	{"sync", "WaitGroup.Go", Op{Verb: Spawn, Object: First, Callback: Last}},
	{"golang.org/x/sync/errgroup", "Group.Go Group.TryGo", Op{Verb: Spawn, Object: First, Callback: Last}},
	{"sync", "WaitGroup.Wait", Op{Verb: Wait, Object: First}},
	{"golang.org/x/sync/errgroup", "Group.Wait", Op{Verb: Wait, Object: First}},
	{"sync", "WaitGroup.Done", Op{Verb: Done, Object: First}},
	{"context", "AfterFunc", Op{Verb: OnSignal, Callback: Last}},
	{"net/http", "Server.RegisterOnShutdown", Op{Verb: OnSignal, Callback: Last}},
	{"sync/atomic", "Pointer.Store Pointer.Swap Pointer.CompareAndSwap Value.Store Value.Swap Value.CompareAndSwap", Op{Verb: AtomicStore, Object: First, Value: Last}},
	{"sync/atomic", "Pointer.Load Value.Load", Op{Verb: AtomicLoad, Object: First}},
	{"sync", "Once.Do", Op{Verb: Once, Callback: Last}},
	{"sync", "Mutex.Lock Mutex.TryLock RWMutex.Lock Locker.Lock", Op{Verb: Lock}},
	{"golang.org/x/sync/errgroup", "Group.SetLimit", Op{Verb: Lock, Value: Second}},
	{"golang.org/x/sync/semaphore", "Weighted.Acquire", Op{Verb: Lock, Object: First, Value: Third}},
	{"golang.org/x/sync/semaphore", "NewWeighted", Op{Value: First}}, // the weight that it admits
	{"go.uber.org/fx", "StopHook OnStop", Op{Verb: OnStop, Callback: Last}},
	{"go.uber.org/fx", "Provide", Op{Verb: Provide, Callback: Last}},
	{"go.uber.org/dig", "Container.Provide Scope.Provide", Op{Verb: Provide, Callback: Second}},
	{"github.com/golang-migrate/migrate", "Migrate.Up Migrate.Down Migrate.Steps Migrate.Migrate Migrate.Drop", Op{Verb: Migrate}},
	{"github.com/jackc/tern/migrate", "Migrator.Migrate Migrator.MigrateTo", Op{Verb: Migrate}},
	{"github.com/pressly/goose", "Up UpContext UpTo UpToContext UpByOne UpByOneContext Down DownContext DownTo DownToContext " +
		"Redo RedoContext Reset ResetContext Provider.Up Provider.UpTo Provider.UpByOne Provider.Down Provider.DownTo", Op{Verb: Migrate}},
	{"context", "Background TODO", Op{Verb: Background}},
	{"context", "WithCancel WithCancelCause", Op{Verb: WithCancel, Object: First, Obtains: Cancel}},
	{"os/signal", "NotifyContext", Op{Verb: WithCancel, Object: First, Obtains: Cancel, Signals: true}},
	{"context", "WithTimeout WithTimeoutCause WithDeadline WithDeadlineCause", Op{Verb: WithDeadline, Object: First, Obtains: Cancel}},
	{"context", "WithValue", Op{Verb: WithValue, Object: First, Key: Second, Value: Third}},
	{"context", "WithoutCancel", Op{Verb: Detach, Object: First}},
	{"context", "Context.Value", Op{Verb: ContextValue, Object: First, Key: Second}},
	{"github.com/georgysavva/scany/pgxscan", "ScanRow API.ScanRow NewRowScanner API.NewRowScanner", Op{Verb: Decode, Object: Last}},
	{"github.com/georgysavva/scany/pgxscan", "ScanAll API.ScanAll", Op{Verb: Collect, Object: Last}},
	{"github.com/georgysavva/scany/pgxscan", "ScanOne API.ScanOne", Op{Verb: Collect, Object: Last, OneRow: true}},
	{"context", "Context.Done", Op{Transfer: DoneChannel}},
	{"sync", "OnceValue OnceValues", Op{Transfer: Memoizes, Callback: First}},
	{"fmt", "Sprintf", Op{Transfer: FormatsText, Object: First}},
	{"fmt", "Sprint", Op{Transfer: JoinsText}},
	{"fmt", "Fprintf", Op{Transfer: AppendsFormat, Object: First, Value: Second}},
	{"strconv", "Itoa FormatInt FormatUint FormatFloat", Op{Transfer: PrintsNumber}},
	{"strings", "Join", Op{Transfer: JoinsList, Object: First, Value: Second}},
	{"strings", "Builder.WriteString Builder.WriteByte Builder.WriteRune", Op{Transfer: AppendsText, Object: First, Value: Second}},
	{"bytes", "Buffer.WriteString Buffer.WriteByte Buffer.WriteRune", Op{Transfer: AppendsText, Object: First, Value: Second}},
	{"strings", "Builder.String", Op{Transfer: ReadsBuffer, Object: First}},
	{"bytes", "Buffer.String", Op{Transfer: ReadsBuffer, Object: First}},
	{"strings", "Builder.Reset", Op{Transfer: EmptiesBuffer, Object: First}},
	{"bytes", "Buffer.Reset", Op{Transfer: EmptiesBuffer, Object: First}},
	{"strings", "Builder.Grow Builder.Len", Op{Transfer: InspectsBuffer, Object: First}},
	{"bytes", "Buffer.Grow Buffer.Len", Op{Transfer: InspectsBuffer, Object: First}},
	{sqlx, "Rebind DB.Rebind Conn.Rebind Tx.Rebind binder.Rebind", Op{Transfer: RebindsText, Object: Last}},
	{sqlx, "In", Op{Transfer: RepeatsMarkers, Object: First}},
	{"embed", "FS.ReadFile", Op{Transfer: ReadsFile, Object: First, Key: Second}},
	{"strings", "ToLower ToUpper TrimSpace", Op{Transfer: KeepsText, Object: First}},
	{"strings", "Contains HasPrefix HasSuffix Index", Op{Transfer: SearchesText, Object: First, Key: Second}},
	{"regexp", "MatchString Regexp.MatchString", Op{Transfer: SearchesText, Object: Second, Key: First}},
	{"strings", "EqualFold", Op{Transfer: ComparesText, Object: First, Key: Second}},
	{"cmp", "Or", Op{Transfer: Chooses}},
	{"strconv", "Atoi", Op{Transfer: ReadsNumber}},
	{"net/url", "QueryEscape PathEscape", Op{Transfer: EscapesText, Object: First}},
	{"net/url", "UserPassword", Op{Transfer: MakesUserinfo, Value: Second}},
	{"net/url", "URL.String Userinfo.String", Op{Transfer: PrintsURL, Object: First}},
	{"os", "Setenv", Op{Transfer: SetsVariable, Key: First, Value: Second}},
	{"flag", "String Duration Int", Op{Transfer: DefinesFlag, Value: Second}},
	{"flag", "FlagSet.String FlagSet.Duration FlagSet.Int", Op{Transfer: DefinesFlag, Value: Third}},
	{"flag", "StringVar DurationVar IntVar", Op{Transfer: DefinesFlag, Object: First, Value: Third}},
	{"github.com/pkg/errors", "Wrap Wrapf WithMessage WithMessagef WithStack", Op{Transfer: WrapsError}},
	{"github.com/georgysavva/scany/pgxscan", "NotFound", Op{Transfer: FindsNoRows, Object: First}},
	{"errors", "Join", Op{Transfer: WrapsError}},
	{"errors", "New", Op{Transfer: NewError}},
	{"fmt", "Errorf", Op{Transfer: NewError}},
	{"errors", "Is", Op{Transfer: FindsSentinel, Object: First, Key: Second}},
	{"errors", "As", Op{Transfer: FindsTarget, Object: First, Key: Second}},
	{"errors", "AsType", Op{Transfer: FindsResult, Object: First}},
}

type member struct{ path, recv string }

// libraryOps is keyed by the bare name first, which rules out most callees at once.
var libraryOps = func() map[string]map[member]Op {
	ops := map[string]map[member]Op{}
	for _, row := range libraries {
		for name := range strings.FieldsSeq(row.names) {
			recv, name, isMethod := strings.Cut(name, ".")
			if !isMethod {
				recv, name = "", recv
			}
			if ops[name] == nil {
				ops[name] = map[member]Op{}
			}
			row.op.Name = name
			ops[name][member{row.path, recv}] = row.op
		}
	}
	return ops
}()

// Library returns what a function of a library other than the driver does.
func Library(fn *types.Func) Op {
	if fn == nil || fn.Pkg() == nil {
		return Op{}
	}
	if byMember := libraryOps[fn.Name()]; byMember != nil {
		if op, ok := byMember[member{withoutMajor(fn.Pkg().Path()), receiverName(fn)}]; ok {
			return op
		}
	}
	return guessOp(fn)
}

// withoutMajor drops the "/vN" of a module path.
func withoutMajor(path string) string {
	for _, after, found := strings.Cut(path, "/v"); found; _, after, found = strings.Cut(after, "/v") {
		if rest := strings.TrimLeft(after, "0123456789"); rest != after && (rest == "" || rest[0] == '/') {
			return path[:len(path)-len(after)-len("/v")] + rest
		}
	}
	return path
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
	verb := Library(fn).Verb
	return verb == Background || verb == Detach
}

// loggers are the packages that only print what they are given.
var loggers = []string{"log", "log/slog", "go.uber.org/zap", "github.com/rs/zerolog", "github.com/rs/zerolog/log", "github.com/sirupsen/logrus", "k8s.io/klog"}

// Prints reports whether fn belongs to a logging library.
func Prints(fn *types.Func) bool {
	return fn != nil && fn.Pkg() != nil && slices.Contains(loggers, withoutMajor(fn.Pkg().Path()))
}

// IsPlainData reports whether a package's types hold no resource, whatever their fields suggest.
func IsPlainData(path string) bool {
	return path == "time" || path == "reflect" || path == "regexp" || path == "os" || path == "testing" ||
		strings.HasPrefix(path, "google.golang.org/protobuf/") || strings.HasSuffix(path, "/pgtype")
}

// IsFollowed reports whether a library's type is an object to follow, although it shows nothing that could be a resource.
func IsFollowed(t types.Type) bool {
	return ssautil.IsType(t, "sync", "WaitGroup") || ssautil.IsType(t, "sync/atomic", "Pointer")
}

// IsSignal reports whether t is what a channel of the system's signals carries.
func IsSignal(t types.Type) bool { return ssautil.IsType(t, "os", "Signal") }

// IsTime reports whether t is an instant, as a timer's channel carries.
func IsTime(t types.Type) bool { return ssautil.IsType(t, "time", "Time") }

// IsModule reports whether a value of a type bundles constructors for a DI container.
func IsModule(t types.Type) bool { return ssautil.IsType(t, "go.uber.org/fx", "Option") }

// The fields of libraries' structs that have a meaning.
var (
	// TargetFields of a driver's config say which database it reaches, and as whom.
	TargetFields = []string{"ConnConfig", "Host", "Port", "Database", "User", "Password"}
	// HandlerField of a server holds its routes.
	HandlerField = "Handler"
	// LazyField of a driver's config keeps an eager constructor from connecting.
	LazyField = "LazyConnect"
)

// generatorRuntimes are what the output of protoc's and templ's generators imports, and hardly any other generated code.
var generatorRuntimes = []string{
	"google.golang.org/protobuf/proto", "google.golang.org/protobuf/runtime/protoimpl", "google.golang.org/protobuf/reflect/protoreflect",
	"github.com/golang/protobuf/proto", "github.com/gogo/protobuf/proto", "github.com/a-h/templ/runtime",
}

// IsCodecOrTemplate reports whether a generated file with this import holds only messages and their codecs, or pages.
func IsCodecOrTemplate(path string) bool { return slices.Contains(generatorRuntimes, path) }
