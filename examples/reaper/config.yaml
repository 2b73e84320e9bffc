# yaml-language-server: $schema=config.schema.json
apiVersion: reaper.example.com/v1alpha1
kind: ReaperConfiguration
namespace: batch
phases: [Succeeded, Failed]
maxAge: 2h
