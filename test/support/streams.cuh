#pragma once

#include <cuseek/core/executors.cuh>

#include <concepts>
#include <memory>

namespace test {

/// Does not wait for the legacy stream, so it shows work that was put on the wrong one.
class own_stream {
public:
    own_stream() {
        cudaStream_t made = nullptr;
        cuseek::check(cudaStreamCreateWithFlags(&made, cudaStreamNonBlocking), "create a stream");
        stream_.reset(made);
    }

    [[nodiscard]] cudaStream_t get() const { return stream_.get(); }

private:
    std::unique_ptr<CUstream_st, cudaError_t (*)(cudaStream_t)> stream_{nullptr, cudaStreamDestroy};
};

/// A CUDA graph of what `work` puts on an executor's stream.
class captured {
public:
    captured(const cuseek::device& gpu, std::invocable auto work) : stream_(gpu.stream()) {
        cuseek::check(cudaStreamBeginCapture(stream_, cudaStreamCaptureModeGlobal), "begin a capture");
        work();
        cudaGraph_t graph = nullptr;
        cuseek::check(cudaStreamEndCapture(stream_, &graph), "end a capture");
        cudaGraphExec_t made = nullptr;
        cuseek::check(cudaGraphInstantiate(&made, graph), "instantiate a graph");
        graph_.reset(made);
        cudaGraphDestroy(graph);
    }

    void replay() const { cuseek::check(cudaGraphLaunch(graph_.get(), stream_), "launch a graph"); }

private:
    cudaStream_t stream_;
    std::unique_ptr<CUgraphExec_st, cudaError_t (*)(cudaGraphExec_t)> graph_{nullptr, cudaGraphExecDestroy};
};

}  // namespace test
