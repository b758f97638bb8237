//! The FNV-1a hash. Its values are stored, so it can never change.

pub(crate) fn hash(bytes: impl Iterator<Item = u8>) -> u32 {
    let mix = |hash: u32, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193);
    bytes.fold(0x811c_9dc5, mix)
}
