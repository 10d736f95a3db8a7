# What PaConvert has as constants in its code, and not in its tables.

# The library to which ChangePrefixMatcher moves each one's APIs.
libraries: {torch: paddle, torchvision: paddle, torchaudio: paddlespeech, transformers: paddleformers}

# The arguments that GenericMatcher drops, and those that it rewrites, unless a table renames them.
dropped: [layout, device, memory_format, inplace, generator, non_blocking, async]
rewritten: [dtype, pin_memory, requires_grad, out]
