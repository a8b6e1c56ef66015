package kit

import (
	"context"
	"os"
	"os/signal"
	"syscall"
	"time"
)

// Interruptible returns a context that Ctrl-C, SIGTERM or a closed terminal
// cancels, for a command with work to save. Other commands simply die of them.
// Another Ctrl-C, after a moment, ends the process at once. Call stop when done.
func Interruptible(parent context.Context) (ctx context.Context, stop func()) {
	ctx, cancel := context.WithCancel(parent)
	signals := make(chan os.Signal, 2)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	if !signal.Ignored(syscall.SIGHUP) { // Notify would undo nohup
		signal.Notify(signals, syscall.SIGHUP)
	}
	// In "tablegen ... 2>&1 | tee log", Ctrl-C ends tee first, and the next line
	// written would end this process before its checkpoint.
	signal.Ignore(syscall.SIGPIPE)
	go func() {
		var first time.Time
		for s := range signals {
			switch {
			case first.IsZero():
				first = time.Now()
				cancel()
			case s == os.Interrupt && time.Since(first) > time.Second: // timeout(1) sends its signal twice
				os.Exit(ExitInterrupted)
			}
		}
	}()
	return ctx, func() {
		signal.Stop(signals)
		close(signals)
		cancel()
	}
}
