//! Compiles the workers, and checks from what was built that each peer is fully optimised.
//!
//! The workers are separate programs because the peers are compiled for this very processor and
//! ishigaki is not.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use bench_harness::Result;
use serde::Deserialize;

const PEER_RUST_FLAGS: &str = "-C target-cpu=native";
/// The `-sys` crates ask for `-O2` and leave assertions on. These flags come after theirs, and the
/// last has the compiler write its options into each object.
const PEER_C_FLAGS: &str = "-O3 -DNDEBUG -frecord-gcc-switches";
const AVX2_C_FLAG: &str = "-march=x86-64-v3";

pub struct Program {
    pub path: PathBuf,
    pub engines: Vec<EngineBuild>,
}

/// How one engine was compiled.
pub struct EngineBuild {
    pub engine: &'static str,
    /// Its crate's name and version.
    pub package: String,
    pub options: String,
}

pub fn ours() -> Result<Program> {
    let build = Build::run(cargo("bench-ours", "release", &target_folder()?).env("RUSTFLAGS", ""))?;
    let library = build.library("ishigaki")?;
    let options = format!("opt-level {}, no flags", library.profile.opt_level);
    let engines = vec![EngineBuild { engine: "ishigaki", package: library.package(), options }];
    Ok(Program { path: build.executable()?.to_owned(), engines })
}

/// Rapier chooses between its serial and its threaded code when it is compiled, so each has a
/// program of its own.
pub fn peers(threaded: bool) -> Result<Program> {
    let c_flags = format!("{PEER_C_FLAGS} {}", if has_avx2() { AVX2_C_FLAG } else { "" });
    let build = Build::run(
        cargo("bench-peers", "peers", &target_folder()?.join("native"))
            .args(["--features", if threaded { "parallel" } else { "" }])
            .env("RUSTFLAGS", PEER_RUST_FLAGS)
            .env("CFLAGS", c_flags.trim_end()),
    )?;
    let engines = vec![
        build.rapier("rapier3d")?,
        build.rapier("rapier2d")?,
        build.c_engine("Box3D", "boxddd_sys", "libbox3d.a")?,
        build.c_engine("Box2D", "boxdd_sys", "libbox2d.a")?,
    ];
    // Cargo gives both programs the same name. A copy that is running cannot be written over.
    let built = build.executable()?;
    let path = built.with_extension(if threaded { "threaded" } else { "serial" });
    if path.exists() {
        std::fs::remove_file(&path)?;
    }
    std::fs::copy(built, &path)?;
    Ok(Program { path, engines })
}

fn has_avx2() -> bool {
    cfg_select! {
        target_arch = "x86_64" => std::is_x86_feature_detected!("avx2"),
        _ => false,
    }
}

/// The one that the runner itself was built in.
fn target_folder() -> Result<PathBuf> {
    let runner = std::env::current_exe()?;
    Ok(runner.ancestors().nth(2).ok_or("the runner is in no target folder")?.to_owned())
}

fn cargo(package: &str, profile: &str, target: &Path) -> Command {
    let mut command = Command::new(env!("CARGO"));
    command
        .current_dir(env!("CARGO_MANIFEST_DIR"))
        .args(["build", "--message-format=json-render-diagnostics"])
        .args(["--package", package, "--profile", profile, "--target-dir"])
        .arg(target)
        .env_remove("CARGO_ENCODED_RUSTFLAGS");
    command
}

/// What Cargo reported of one build.
struct Build(Vec<Message>);

#[derive(Deserialize)]
#[serde(tag = "reason", rename_all = "kebab-case")]
enum Message {
    CompilerArtifact(Artifact),
    BuildScriptExecuted {
        package_id: String,
        out_dir: PathBuf,
    },
    #[serde(other)]
    Other,
}

#[derive(Deserialize)]
struct Artifact {
    package_id: String,
    target: Target,
    profile: Profile,
    features: Vec<String>,
    executable: Option<PathBuf>,
}

#[derive(Deserialize)]
struct Target {
    name: String,
}

#[derive(Deserialize)]
struct Profile {
    opt_level: String,
    debug_assertions: bool,
    overflow_checks: bool,
}

impl Artifact {
    fn package(&self) -> String {
        let version = self.package_id.rsplit(['@', '#']).next().unwrap_or_default();
        format!("{} {version}", self.target.name.replace('_', "-"))
    }

    fn has_feature(&self, name: &str) -> bool {
        self.features.iter().any(|feature| feature == name)
    }
}

impl Build {
    fn run(cargo: &mut Command) -> Result<Self> {
        let output = cargo.stderr(Stdio::inherit()).output()?;
        if !output.status.success() {
            return Err("a worker did not build".into());
        }
        let messages = serde_json::Deserializer::from_slice(&output.stdout).into_iter();
        Ok(Self(messages.collect::<serde_json::Result<_>>()?))
    }

    fn artifacts(&self) -> impl Iterator<Item = &Artifact> {
        self.0.iter().filter_map(|message| match message {
            Message::CompilerArtifact(artifact) => Some(artifact),
            _ => None,
        })
    }

    fn executable(&self) -> Result<&Path> {
        let executable = self.artifacts().find_map(|artifact| artifact.executable.as_deref());
        Ok(executable.ok_or("Cargo built no program")?)
    }

    fn library(&self, name: &str) -> Result<&Artifact> {
        let library = self.artifacts().find(|artifact| artifact.target.name == name);
        Ok(library.ok_or_else(|| format!("Cargo did not build {name}"))?)
    }

    fn rapier(&self, name: &str) -> Result<EngineBuild> {
        let library = self.library(name)?;
        let Profile { opt_level, debug_assertions, overflow_checks } = &library.profile;
        if opt_level != "3" || *debug_assertions || *overflow_checks {
            return Err(format!("{name} needs opt-level 3, without debug checks").into());
        }
        if !library.has_feature("simd8") {
            return Err(format!("{name} needs its `simd8` feature").into());
        }
        let threads = if library.has_feature("parallel") { "parallel" } else { "serial" };
        Ok(EngineBuild {
            engine: "Rapier",
            package: library.package(),
            options: format!("opt-level 3, {PEER_RUST_FLAGS}, simd8, {threads}"),
        })
    }

    fn c_engine(&self, engine: &'static str, name: &str, archive: &str) -> Result<EngineBuild> {
        let library = self.library(name)?;
        let folder = self.0.iter().find_map(|message| match message {
            Message::BuildScriptExecuted { package_id, out_dir } => {
                (*package_id == library.package_id).then_some(out_dir)
            }
            _ => None,
        });
        let bytes = std::fs::read(folder.ok_or("no C was compiled")?.join(archive))?;
        let options = check_archive(&String::from_utf8_lossy(&bytes), has_avx2())
            .map_err(|fault| format!("{engine} {fault}; is a variable overriding CFLAGS?"))?;
        let is_eight_lanes = library.has_feature("simd-avx2") && has_avx2();
        if engine == "Box2D" && has_avx2() && !is_eight_lanes {
            return Err("Box2D needs its `simd-avx2` feature".into());
        }
        let options = format!("{options}, {} lanes", if is_eight_lanes { 8 } else { 4 });
        Ok(EngineBuild { engine, package: library.package(), options })
    }
}

/// Checks the options recorded in each object of a static library, and sums them up.
fn check_archive(archive: &str, needs_avx2: bool) -> Result<String> {
    // Box2D and Box3D name their assertion handler only when assertions are compiled in.
    if archive.contains("InternalAssert") {
        return Err("was built with its assertions on".into());
    }
    let mut summary = None;
    for record in archive.split('\0').filter(|text| text.contains(" -std=c")) {
        // Of two options of a kind, the later holds.
        let last = |prefix| record.split(' ').rfind(|option| option.starts_with(prefix));
        let (level, processor) = (last("-O").unwrap_or("-O0"), last("-march="));
        if level != "-O3" {
            return Err(format!("was built at {level}, not -O3").into());
        }
        if needs_avx2 && processor != Some(AVX2_C_FLAG) {
            return Err(format!("was built without {AVX2_C_FLAG}").into());
        }
        let options: Vec<&str> = [level].into_iter().chain(processor).collect();
        summary = Some(format!("{}, no assertions", options.join(" ")));
    }
    Ok(summary.ok_or("holds no record of its compiler's options")?)
}

#[cfg(test)]
mod tests {
    use super::*;

    const OPTIMISED: &str = "\0GNU C17 12.2.0 -march=x86-64-v3 -O2 -O3 -std=c17\0";

    #[test]
    fn the_last_optimisation_level_holds() {
        let summary = check_archive(OPTIMISED, true).unwrap();
        assert_eq!(summary, "-O3 -march=x86-64-v3, no assertions");
        assert!(check_archive(&OPTIMISED.replace("-O2 -O3", "-O3 -O2"), true).is_err());
    }

    #[test]
    fn one_slow_object_fails_the_archive() {
        let plain = OPTIMISED.replace("x86-64-v3", "x86-64");
        assert!(check_archive(&[OPTIMISED, &plain, OPTIMISED].concat(), true).is_err());
        assert!(check_archive(&plain, false).is_ok());
    }

    #[test]
    fn assertions_or_a_missing_record_fail_the_archive() {
        assert!(check_archive(&[OPTIMISED, "b3InternalAssert"].concat(), true).is_err());
        assert!(check_archive("\0b3World_Step\0", true).is_err());
    }
}
