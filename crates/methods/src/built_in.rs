//! The method files that come with Quarterturn.

use std::fmt;

use crate::HumanMethod;
use quarterturn_cube::constant::OnceBox;

macro_rules! files {
    ($($name:literal),+) => { [$(($name, include_str!(concat!("../data/", $name, ".toml")))),+] };
}

const COUNT: usize = FILES.len();
static FILES: &[(&str, &str)] = &files![
    "beginner",
    "karatsenidis",
    "four-algorithms",
    "kushiyama",
    "terahadi",
    "william",
    "cfop",
    "cfop-two-look",
    "zz",
    "petrus",
    "roux"
];

/// One of the methods that come with Quarterturn.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct BuiltIn(u8);

impl BuiltIn {
    /// All of them.
    pub const ALL: [BuiltIn; COUNT] = {
        let mut all = [BuiltIn(0); COUNT];
        let mut index = 0;
        while index < COUNT {
            all[index] = BuiltIn(index as u8);
            index += 1;
        }
        all
    };

    /// The one with this name, in either case.
    pub fn named(name: &str) -> Option<BuiltIn> {
        BuiltIn::ALL.into_iter().find(|method| method.name().eq_ignore_ascii_case(name))
    }

    /// The name that the command line and result files use.
    pub const fn name(self) -> &'static str {
        FILES[self.0 as usize].0
    }

    /// The text of its file.
    pub fn source(self) -> &'static str {
        FILES[usize::from(self.0)].1
    }

    /// A sentence or two on what it is: the comment that its file begins with.
    pub fn summary(self) -> String {
        self.source().lines().map_while(|line| line.strip_prefix("# ")).collect::<Vec<_>>().join(" ")
    }

    /// The method. Its tables are built at the first call, and kept. Its proof is left to the tests.
    pub fn load(self) -> &'static HumanMethod {
        static LOADED: [OnceBox<HumanMethod>; COUNT] = [const { OnceBox::new() }; COUNT];
        LOADED[usize::from(self.0)]
            .get_or_init(|| Box::new(HumanMethod::unproven(self.source()).expect("built-in methods load")))
    }
}

impl fmt::Debug for BuiltIn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
