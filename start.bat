@echo off
rem Opens trajkit's page, or runs the command that follows.
rem This file is ASCII, because cmd reads it in the console's code page.
setlocal

rem "call" also returns from a version manager's node.cmd.
rem Wine's cmd, which tests this file, runs both sides of an "or".
call node --version >nul 2>nul
if %errorlevel% neq 0 goto no_node
call node "%~dp0scripts\check-node.cjs"
if %errorlevel% neq 0 goto no_node
call node "%~dp0scripts\start.mjs" %*
set status=%errorlevel%
if %status% equ 0 exit /b 0
rem 130 is Ctrl+C, the usual way to stop.
if %status% neq 130 pause
exit /b %status%

:no_node
chcp 65001 >nul
type "%~dp0scripts\get-node.txt"
pause
exit /b 2
