//! How much memory a new table may take.

use std::fs;
use std::path::Path;

use sysinfo::{MemoryRefreshKind, System};

/// What a system that cannot be asked is taken to have.
const ASSUMED_MEMORY: u64 = 1 << 30;

/// The bytes that this process can still use without swapping or being killed: the least that the machine and each of the
/// process's control groups have left, within its `ulimit -v`. Cached files count as free, since the system drops
/// them on demand.
pub fn available_memory() -> u64 {
    let machine = System::new().map_or(ASSUMED_MEMORY, |mut system| {
        system.refresh_memory_specifics(MemoryRefreshKind::nothing().with_ram());
        system.available_memory()
    });
    #[cfg(target_os = "linux")]
    let machine = machine.min(rustix::process::getrlimit(rustix::process::Resource::As).current.unwrap_or(u64::MAX));
    let membership = fs::read_to_string("/proc/self/cgroup").unwrap_or_default();
    room_in_groups(Path::new("/sys/fs/cgroup"), &membership).fold(machine, u64::min)
}

/// What one version of Linux's control groups calls things.
struct Controller {
    mount: &'static str,
    limits: &'static [&'static str],
    usage: &'static str,
    cached: [&'static str; 2],
}

const VERSION_1: Controller = Controller {
    mount: "memory",
    limits: &["memory.limit_in_bytes"],
    usage: "memory.usage_in_bytes",
    cached: ["total_active_file", "total_inactive_file"],
};

const VERSION_2: Controller = Controller {
    mount: "",
    limits: &["memory.max", "memory.high"],
    usage: "memory.current",
    cached: ["active_file", "inactive_file"],
};

/// Version 1 spells "no limit" as a number near 2⁶³.
const UNLIMITED: u64 = 1 << 62;

impl Controller {
    /// What the group in this folder has left, if it has a limit.
    fn room(&self, group: &Path) -> Option<u64> {
        let number = |file: &str| fs::read_to_string(group.join(file)).ok()?.trim().parse::<u64>().ok();
        let limit = self.limits.iter().filter_map(|file| number(file)).min().filter(|&limit| limit < UNLIMITED)?;
        let statistics = fs::read_to_string(group.join("memory.stat")).unwrap_or_default();
        let cached = statistics.lines().filter_map(|line| line.split_once(' '));
        let cached = cached.filter(|(key, _)| self.cached.contains(key)).filter_map(|(_, n)| n.parse::<u64>().ok());
        Some(limit.saturating_sub(number(self.usage).unwrap_or(0).saturating_sub(cached.sum())))
    }
}

/// The room in each limited group on the way up from the process's own. A container often sees its own group as the root
/// under the host's name for it; the folders on the way are then absent, and the root has the limit.
fn room_in_groups(root: &Path, membership: &str) -> impl Iterator<Item = u64> {
    let groups = membership.lines().filter_map(|line| {
        let (controllers, group) = line.split_once(':')?.1.split_once(":/")?;
        match controllers {
            "" => Some((&VERSION_2, group)),
            _ => controllers.split(',').any(|name| name == "memory").then_some((&VERSION_1, group)),
        }
    });
    groups.flat_map(move |(controller, group)| {
        Path::new(group).ancestors().filter_map(move |group| controller.room(&root.join(controller.mount).join(group)))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn room(membership: &str, files: &[(&str, &str)]) -> Option<u64> {
        let root = tempfile::tempdir().unwrap();
        for (name, text) in files {
            let path = root.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        }
        room_in_groups(root.path(), membership).min()
    }

    #[test]
    fn a_parent_group_limits_its_children_and_cached_files_are_free() {
        let files = [
            ("a/memory.max", "1000\n"),
            ("a/memory.current", "900\n"),
            ("a/memory.stat", "anon 200\nfile 700\nshmem 100\nactive_file 250\ninactive_file 350\n"),
            ("a/b/memory.max", "max\n"),
            ("a/b/memory.high", "5000\n"),
        ];
        assert_eq!(room("0::/a/b\n", &files), Some(700));
        assert_eq!(room("0::/other\n", &files), None);
    }

    #[test]
    fn a_container_finds_its_limit_at_the_root() {
        let membership = "5:cpu,cpuacct:/docker/1f\n4:memory:/docker/1f\n";
        let files = [
            ("memory/memory.limit_in_bytes", "512\n"),
            ("memory/memory.usage_in_bytes", "500\n"),
            ("memory/memory.stat", "inactive_file 1\ntotal_inactive_file 400\n"),
        ];
        assert_eq!(room(membership, &files), Some(412));
        assert_eq!(room(membership, &[("memory/memory.limit_in_bytes", "9223372036854771712\n")]), None);
    }

    #[test]
    fn this_machine_has_a_plausible_amount() {
        assert!((1 << 20..1 << 50).contains(&available_memory()));
    }
}
