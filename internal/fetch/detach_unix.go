//go:build unix

package fetch

import (
	"os/exec"
	"syscall"
)

// detach takes the terminal from a command, so that ssh cannot ask questions there, and has its children end with it.
func detach(command *exec.Cmd) {
	command.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	command.Cancel = func() error { return syscall.Kill(-command.Process.Pid, syscall.SIGKILL) }
}
