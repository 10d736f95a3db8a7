# Topics for the design docs of a deep-learning framework, after the sections of PaddlePaddle's. A project takes them
# with `topics: [deep-learning]` in kb.yaml. docs/classifying.md describes the format.

tags:
  design-doc:
    topics:
      motivation:
        title: Motivation
        labels: [设计动机和目标]
        introduction: Why the system exists, and the ideas behind the whole of it.
        places: [philosophy, vision, principles, 动机, 设计理念]
        cues:
          - {in: title, weight: 3, words: [motivation, philosophy, vision, principles, 动机, 理念, 思想]}
      execution:
        title: Execution
        labels: [执行流程]
        introduction: How a program runs, with its control flow.
        places: [runtime, control flow, 执行]
        cues:
          - in: title
            weight: 3
            words: [execution, executor, control flow, if else, ifelse, switch, while loop, interpreter, 执行, 控制流]
          - {in: text, weight: 0.7, words: [executor, control flow, branch, condition, 执行器, 控制流, 分支]}
      core-concepts:
        title: Core concepts
        labels: [核心概念]
        introduction: The structures that all the rest is made of.
        places: [concepts, core]
        cues:
          - in: title
            weight: 3
            words: [concept, tensor, variable, scope, block, program, graph, ir, 概念, 张量, 变量, 作用域, 计算图]
          - {in: text, weight: 0.3, words: [tensor, variable, scope, 张量, 变量]}
      data-types:
        title: Data types
        labels: [数据类型]
        introduction: Number formats, precision and quantization.
        places: [dtype, types, quantization]
        cues:
          - in: title
            weight: 3
            words: [data type, dtype, float16, bfloat16, fp16, bf16, int8, fixed point, quantization, quantize, 数据类型, 量化]
          - {in: text, weight: 0.7, words: [float16, bfloat16, fp16, int8, half precision, quantization, 半精度, 量化]}
      memory:
        title: Memory
        labels: [内存管理]
        introduction: How memory is allocated, reused and freed.
        places: [memory management, allocation, 内存, 显存]
        cues:
          - in: title
            weight: 3
            words: [memory, allocator, allocation, garbage collection, in-place, inplace, 内存, 显存, 分配器]
          - {in: text, weight: 0.7, words: [memory, allocator, malloc, memory pool, fragmentation, 内存, 显存, 碎片]}
      multi-device:
        title: Multi-device
        labels: [多设备支持]
        introduction: Kernels, libraries and layouts for different hardware.
        places: [device, hardware, backend, cuda, mkldnn, onednn, 多设备, 硬件]
        cues:
          - in: title
            weight: 3
            words: [device, kernel, hardware, backend, gpu, cuda, cudnn, mkl, mkldnn, onednn, 设备, 硬件, 内核]
          - {in: text, weight: 0.7, words: [device, kernel, cuda, cudnn, fpga, mkldnn, onednn, 设备, 硬件]}
      dynamic-rnn:
        title: Dynamic RNN
        labels: [动态 RNN]
        introduction: Recurrent networks over sequences of varying length.
        places: [rnn]
        cues:
          - {in: title, weight: 3, words: [rnn, rnnop, recurrent, lstm, variable length, 循环神经网络, 变长]}
          - {in: text, weight: 0.7, words: [rnn, recurrent, time step, variable length, 时间步, 变长]}
      concurrency:
        title: Concurrency
        labels: [并发编程]
        introduction: Threads, channels and parallel work in one process.
        places: [concurrent, threading, 并发]
        cues:
          - {in: title, weight: 3, words: [concurrent, concurrency, thread, channel, coroutine, lock, 并发, 线程, 协程]}
          - {in: text, weight: 0.7, words: [concurrent, concurrency, thread, mutex, coroutine, 并发, 线程, 协程]}
      gradient-updates:
        title: Gradient updates
        labels: [梯度更新算法]
        introduction: How parameters are updated from their gradients.
        places: [algorithm, optimizer, 梯度更新]
        cues:
          - in: title
            weight: 3
            words: [optimizer, sgd, averaging, parameter update, gradient descent, learning rate, 优化器, 梯度更新, 学习率]
          - {in: text, weight: 0.7, words: [optimizer, sgd, momentum, learning rate, 优化器, 学习率]}
      networks:
        title: Networks
        labels: [复杂网络设计]
        introduction: Whole models, and what they ask of the system.
        places: [models, 网络]
        cues:
          - {in: title, weight: 3, words: [neural network, decoder, beam search, speech, transformer, 神经网络, 解码器]}
          - {in: text, weight: 0.5, words: [beam search, language model, decoder, 语言模型]}
      modules:
        title: Modules
        labels: [代码结构和重要模块]
        introduction: The layout of the code, and its main parts.
        places: [components, 模块, 代码结构]
        cues:
          - {in: title, weight: 3, words: [module, code structure, registry, registration, 模块, 代码结构, 注册]}
      language-interfaces:
        title: Language interfaces
        labels: [多语言接口]
        introduction: Calling the system from other programming languages.
        places: [interface, bindings, ffi, multi language interface]
        cues:
          - {in: title, weight: 3, words: [c api, binding, ffi, swig, multi language, 多语言, 绑定]}
          - {in: text, weight: 0.7, words: [c api, swig, ffi, abi, other languages, 多语言, 其他语言]}
      distributed-training:
        title: Distributed training
        labels: [分布式训练]
        introduction: Training across several machines.
        places: [distributed, dist train, cluster train, 分布式]
        cues:
          - {in: title, weight: 3, words: [distributed, parameter server, nccl, mpi, allreduce, 分布式, 参数服务器]}
          - {in: text, weight: 0.7, words: [distributed training, parameter server, pserver, nccl, 分布式训练, 参数服务器]}
