#!/usr/bin/env bash
# Builds tables on a real Slurm of three nodes while things go wrong, and compares
# their digests with those of builds on one machine.
#
#   scripts/slurm.sh [short]     as root, with Debian's slurm-wlm, munge and iproute2
#
# The short form loses a node and has a task requeued. The whole one adds a time
# limit, a preemption, a cancelled task, a limit on the queue and a damaged shard.
#
# Slurm runs on loopback, in network, process and mount namespaces of its own and with
# its own key. So it meets no other Slurm, and all its processes end with this script.
set -euo pipefail
cd "$(dirname "$0")/.."

fail() {
	echo "slurm.sh: $*" >&2
	exit 1
}

if [ "${1:-}" != inside ]; then
	[ "${1:-short}" = short ] || fail "the only argument is: short"
	[ "$(id -u)" = 0 ] || fail "run this as root"
	for program in slurmctld slurmd sbatch munged ip unshare; do
		command -v $program >/dev/null || fail "$program is missing; install slurm-wlm, munge and iproute2"
	done
	work=$(mktemp -d)
	trap 'rm -rf "$work"' EXIT
	go build -o "$work/" ./cmd/tablegen
	unshare --net --pid --mount-proc --kill-child "$PWD/scripts/slurm.sh" inside "$work" "${1:-whole}"
	exit
fi

work=$2 form=$3
cd "$work"
unset TABLEBASE_DIR "${!SLURM_@}" "${!SBATCH_@}" "${!SQUEUE_@}"
export SLURM_CONF=$work/slurm.conf PATH=$work:$PATH

# await SECONDS WHAT COMMAND... waits until the command succeeds.
await() {
	local until=$((SECONDS + $1))
	until "${@:3}" >/dev/null 2>&1; do
		if [ $SECONDS -ge $until ]; then
			squeue || true
			find . -name '*.log' -size +0 -exec tail -n 8 {} +
			fail "waited in vain for $2"
		fi
		sleep 0.1
	done
}

all_idle() { [ "$(sinfo --noheader --states=idle --format=%D)" = 3 ]; }
queue_empty() { [ -z "$(squeue --noheader)" ]; }
field() { sed -n "s/.*\"$1\":\"\([^\"]*\)\".*/\1/p"; }

start_node() {
	slurmd -D -N "$1" >/dev/null 2>&1 &
	echo $! >"$1.pid"
	disown
}

start_slurm() {
	ip link set lo up
	# Names resolve only on a machine that has some address besides 127.0.0.1.
	ip address add 127.0.0.2/8 dev lo
	mkdir state spool-n1 spool-n2 spool-n3
	(umask 077 && head -c 128 /dev/urandom >munge.key)
	cat >slurm.conf <<-END
		ClusterName=check
		SlurmctldHost=$(hostname -s)(127.0.0.1)
		AuthType=auth/munge
		AuthInfo=socket=$work/munge.socket,cred_expire=5
		StateSaveLocation=$work/state
		SlurmdSpoolDir=$work/spool-%n
		SlurmctldPidFile=$work/slurmctld.pid
		SlurmdPidFile=$work/slurmd-%n.pid
		SlurmctldLogFile=$work/slurmctld.log
		SlurmdLogFile=$work/slurmd-%n.log
		ProctrackType=proctrack/linuxproc
		TaskPlugin=task/none
		MailProg=/bin/true
		SelectType=select/cons_tres
		SelectTypeParameters=CR_Core_Memory
		DefMemPerCPU=64
		SlurmdParameters=config_overrides
		SchedulerParameters=batch_sched_delay=0,sched_interval=1,sched_min_interval=0
		MaxArraySize=4
		ReturnToService=2
		KillWait=2
		PreemptType=preempt/partition_prio
		PreemptMode=REQUEUE
		NodeName=n[1-3] NodeHostname=$(hostname -s) NodeAddr=127.0.0.1 Port=6831-6833 CPUs=2 RealMemory=1024
		PartitionName=other Nodes=n1 Default=YES State=DOWN
		PartitionName=games Nodes=n[1-3]
		PartitionName=urgent Nodes=n[1-3] PriorityTier=2
	END
	munged --foreground --force --key-file munge.key --socket "$work/munge.socket" --pid-file munge.pid --seed-file munge.seed >munged.log 2>&1 &
	await 20 munged test -S munge.socket
	slurmctld -D >/dev/null 2>&1 &
	for node in n1 n2 n3; do start_node $node; done
	await 60 "three idle nodes" all_idle
}

# plan FOLDER SHARDS GAME... plans a build, and makes the same on one machine.
plan() {
	tablegen cluster plan "${@:3}" --work "$1" --shards "$2" -o "$1.tb" >/dev/null
	tablegen build "${@:3}" -o "$1-alone.tb" --json >"$1.json" 2>/dev/null
}

# Only the user's own argument leads to a partition that runs anything.
submit() { tablegen cluster submit "$@" --partition=games; }

# finish FOLDER waits for its jobs, and checks what they leave.
finish() {
	local want
	await 900 "the jobs of $1" queue_empty
	want=$(field digest <"$1.json")
	[ -n "$want" ] && [ "$(tablegen cluster status "$1" --json | field digest)" = "$want" ] ||
		fail "$1 lacks the digest of a build on one machine: $(tablegen cluster status "$1"; tail "$1"/logs/*)"
	tablegen verify "$1.tb" >/dev/null
	[ -z "$(ls "$1/shards")" ] || fail "$1 still has $(ls "$1/shards")"
	echo "ok: $1 has the digest of a build on one machine (at ${SECONDS}s)"
}

# catch FOLDER [STEP] stops a task in the middle of its work, and sets pid, job, node and before, its restarts so far.
catch() {
	local draft until=$((SECONDS + 300))
	while [ $SECONDS -lt $until ]; do
		for draft in "$1"/shards/${2:-}*.tmp-*; do
			pid=${draft%-*} pid=${pid##*-}
			[ -e "$draft" ] && kill -STOP "$pid" 2>/dev/null || continue
			# Its other threads stop a moment later.
			sleep 0.1
			job=$(variable SLURM_ARRAY_JOB_ID)_$(variable SLURM_ARRAY_TASK_ID) node=$(variable SLURMD_NODENAME)
			if [ -e "$draft" ] && [ -n "$node" ]; then
				before=$(restarts)
				return
			fi
			kill -CONT "$pid" 2>/dev/null || true
		done
		sleep 0.005
	done
	fail "caught no task of $1 at work"
}

variable() { tr '\0' '\n' <"/proc/$pid/environ" 2>/dev/null | sed -n "s/^$1=//p"; }
restarts() { scontrol show job "$job" | sed -n 's/.*Restarts=\([0-9]*\).*/\1/p'; }
restarted() { [ "$(restarts)" -gt "$before" ]; }

# lose_node kills the caught task with its node's daemons, as a power cut would, and
# then tells Slurm what it would find out by itself in some minutes.
lose_node() {
	local shepherd
	read -r _ _ _ shepherd _ <"/proc/$pid/stat"
	kill -KILL "$(cat "$node.pid")" "$shepherd" "$pid"
	scontrol update NodeName="$node" State=DOWN Reason=lost
	await 30 "$job to be requeued" restarted
	echo "ok: $job was requeued when $node was lost"
}

# A game of each kind, side by side. The tiered one has tasks that are long enough to catch.
accidents() {
	plan tiered 6 chess --material KQvKP
	plan layered 6 connect4 --rows 5 --cols 5 --start ...../xoxox/oxoxo/oxoxo/xoxox
	submit layered --
	submit tiered --
	catch tiered tiers-2
	submit tiered -- | grep '^Submitted 0 tasks' || fail "a second submit sent jobs again"
	# This is the warning that Slurm gives before a time limit.
	scancel --batch --signal=TERM "$job"
	await 30 "the signal to $job" grep -q '^ShdPnd:.*4000$' "/proc/$pid/status"
	kill -CONT "$pid"
	await 30 "$job to requeue itself" restarted
	echo "ok: $job requeued itself when it was told to stop"
	catch tiered
	lose_node
	finish tiered
	finish layered
	grep -q 'is requeued' tiered/logs/*.log || fail "no log says that a task was requeued"
}

# The time limit and the preemption are Slurm's own, and a cancelled task must not come back.
# Slurm wakes a stopped task before it signals it, so these are of the step whose tasks are longest.
interruptions() {
	plan interrupted 6 chess --material KRvKP
	submit interrupted -- --time=1
	catch interrupted tiers-2
	await 90 "$job to requeue itself" restarted
	echo "ok: $job requeued itself before its time limit"
	catch interrupted tiers-2
	sbatch --quiet --partition=urgent --nodes=3 --exclusive --output=/dev/null --wrap=true
	await 60 "$job to be preempted" restarted
	echo "ok: $job was requeued when it was preempted"
	await 30 "$job to end" test ! -e "/proc/$pid"
	catch interrupted tiers-2
	scancel "$job"
	await 300 "the jobs behind a cancelled one to go" queue_empty
	[ ! -e interrupted.tb ] || fail "$job came back after it was cancelled"
	submit interrupted --
	finish interrupted
}

# The queue holds a few jobs at a time, and a shard is damaged before they begin.
limits_and_damage() {
	local most=0 size
	plan limited 9 connect4 --rows 3 --cols 4
	for _ in 1 2 3 4 5 6 7; do
		tablegen cluster status limited --next | xargs -L 1 tablegen cluster run limited
	done
	truncate --size=-1 limited/shards/find-6.0
	submit limited --max-jobs 12 --
	await 300 "the jobs behind a failed one to go" queue_empty
	tablegen cluster status limited | grep 'Failed: *find-6.0: .*damaged' || fail "status does not name the damaged shard"
	submit limited --max-jobs 12 --
	while size=$(squeue --noheader --array --states=PENDING | wc -l) && ! queue_empty; do
		most=$((size > most ? size : most))
		sleep 0.1
	done
	[ $most -le 12 ] || fail "$most jobs were waiting at once"
	finish limited
}

start_slurm
accidents
if [ "$form" = whole ]; then
	start_node "$node"
	await 60 "$node to come back" all_idle
	interruptions
	limits_and_damage
fi
