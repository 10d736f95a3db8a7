api_mappings:
  - source_api: torch.nn.Linear
    target_api: tinygrid.nn.Dense
    category: source-more-args
    source_signature: torch.nn.Linear(in_features, out_features, bias=True, device=None)
    target_signature: tinygrid.nn.Dense(in_features, out_features, bias=True)
    params:
      - {source: in_features, target: in_features}
      - {source: out_features, target: out_features}
      - {source: bias, target: bias}
      - {source: device, action: drop, note: tinygrid runs on the CPU only.}

  - source_api: torch.nn.Conv2d
    target_api: tinygrid.nn.Conv2D
    category: source-more-args
    source_signature: torch.nn.Conv2d(in_channels, out_channels, kernel_size, stride=1, padding=0)
    target_signature: tinygrid.nn.Conv2D(in_channels, out_channels, kernel_size, stride=1)
    params:
      - {source: in_channels, target: in_channels}
      - {source: out_channels, target: out_channels}
      - {source: kernel_size, target: kernel_size}
      - {source: stride, target: stride}
      - {source: padding, action: unsupported, note: tinygrid never pads.}

  - source_api: torch.Tensor.view
    target_api: tinygrid.reshape
    category: usage-differs
    source_signature: torch.Tensor.view(*shape)
    target_signature: tinygrid.reshape(x, shape)
    params:
      - {source: "*shape", target: shape, action: rewrite, note: "One list, in place of several numbers."}
    examples:
      - title: "shape: the new lengths"
        before: flat = x.view(8, -1)
        after: flat = tinygrid.reshape(x, [8, -1])
