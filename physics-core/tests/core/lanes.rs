use ishigaki_core::lanes::{Kernel, Lanes, MAX_LANES, dispatch, widest};
use proptest::prelude::*;

type Quads = [[f32; 4]; MAX_LANES];

/// Every operation on each quad, a batch of lanes at a time.
struct Operations(Quads);

impl Kernel for Operations {
    type Output = [Quads; 3];

    fn run<L: Lanes>(self) -> [Quads; 3] {
        let mut results = [Quads::default(); 3];
        for first in (0..MAX_LANES).step_by(L::COUNT) {
            L::enable(|| {
                let [a, b, c, d] = L::gather(|lane| self.0[first + lane]);
                let groups = [
                    [a + b, a - b, a * b, a / b],
                    [-a, a.sqrt(), a.greatest(b), a.least(b)],
                    [a.above(b, c, d), a * b + c, L::splat(0.1) * d, d],
                ];
                for (result, group) in results.iter_mut().zip(groups) {
                    L::scatter(group, |lane, quad| result[first + lane] = quad);
                }
            });
        }
        results
    }
}

fn plain([a, b, c, d]: [f32; 4]) -> [[f32; 4]; 3] {
    [
        [a + b, a - b, a * b, a / b],
        [-a, a.sqrt(), if a > b { a } else { b }, if a < b { a } else { b }],
        [if a > b { c } else { d }, a * b + c, 0.1 * d, d],
    ]
}

/// All NaNs count as one.
fn bits(quad: [f32; 4]) -> [Option<u32>; 4] {
    quad.map(|x| (!x.is_nan()).then_some(x.to_bits()))
}

#[test]
fn the_widest_lanes_within_the_limit_are_picked() {
    assert_eq!([widest(0), widest(1), widest(3)], [1; 3]);
    #[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
    assert_eq!(widest(7), 4);
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2") && is_x86_feature_detected!("fma") {
        assert_eq!(widest(usize::MAX), 8);
    }
}

fn float() -> impl Strategy<Value = f32> {
    let edges = vec![0.0, -0.0, 1.0, 1e-42, f32::MAX, f32::INFINITY, f32::NEG_INFINITY, f32::NAN];
    prop_oneof![-9f32..9.0, any::<u32>().prop_map(f32::from_bits), prop::sample::select(edges)]
}

proptest! {
    #![proptest_config(crate::seeded(2000))]

    #[test]
    fn each_lane_has_the_bits_of_f32(quads in prop::array::uniform8(prop::array::uniform4(float()))) {
        for width in [1, 4, 8] {
            let results = dispatch(width, Operations(quads));
            for (lane, quad) in quads.into_iter().enumerate() {
                prop_assert_eq!(results.map(|group| bits(group[lane])), plain(quad).map(bits));
            }
        }
    }
}
